/** The tables that describe the rays of picks. */
package org.stoneley.tomography.internal.report;
