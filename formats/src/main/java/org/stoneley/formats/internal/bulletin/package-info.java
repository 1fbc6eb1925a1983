/** Bulletins of events and arrival times, and the lists of stations that go with them. */
package org.stoneley.formats.internal.bulletin;
