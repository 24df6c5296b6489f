package dev.faultline.web.log;

/** What a {@link Cursor} meets: bytes of a line, or lines that it cannot read. */
sealed interface Stretch permits Segment, Row.Gap, Row.Awaited {}
