/** Judges past builds again: to preview other rules, or for good. */
package dev.faultline.cli.rejudge;
