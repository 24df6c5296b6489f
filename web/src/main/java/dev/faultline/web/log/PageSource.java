package dev.faultline.web.log;

import dev.faultline.schemas.state.LogPage;
import java.util.Iterator;

/** The pages of one build's log. */
@FunctionalInterface
interface PageSource {
  /** Returns, lazily and in order, those that hold any of these lines and have arrived. */
  Iterator<LogPage> pages(String sourceId, long firstLine, long lastLine);
}
