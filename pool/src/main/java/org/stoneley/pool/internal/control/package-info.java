/** What members and the server say to each other, as JSON over mutual TLS. Tasks go by Ignite. */
package org.stoneley.pool.internal.control;
