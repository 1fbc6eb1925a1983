/** Opens back ends by name, and measures what bounds their speed. */
package org.stoneley.compute.internal.backends;
