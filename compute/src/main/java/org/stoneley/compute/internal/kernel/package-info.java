/** The kernel language: fields, expressions over them, and the work that a back end runs. */
package org.stoneley.compute.internal.kernel;
