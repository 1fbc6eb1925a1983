/**
 * The commands: their flags, messages and exit statuses. The command line is the interface, and the
 * one public class is its entry point.
 */
package org.stoneley.cli;
