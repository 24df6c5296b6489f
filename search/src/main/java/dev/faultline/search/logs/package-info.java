/** Stored logs: their documents, reading them, and finding words in them. */
package dev.faultline.search.logs;
