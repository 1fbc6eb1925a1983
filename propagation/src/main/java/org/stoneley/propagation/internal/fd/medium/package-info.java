/** Turns a model into the effective material of each grid cell. */
package org.stoneley.propagation.internal.fd.medium;
