/** Prints a stored log. */
package dev.faultline.cli.query.log;
