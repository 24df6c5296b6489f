package dev.faultline.search.logs;

/**
 * A line that holds the words.
 *
 * @param number from 1, within its part
 * @param text printable, with no colours, and of a long line only the stretch around the words
 */
public record FoundLine(String sourceId, long number, String text) {}
