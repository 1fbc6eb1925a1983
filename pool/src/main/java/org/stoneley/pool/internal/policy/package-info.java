/** Who gets what: each host's timetable, and the balance of nodes among applications. */
package org.stoneley.pool.internal.policy;
