package dev.faultline.diagnosis.reports;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Walks over an XML document's elements, and keeps only the start of any text. */
final class Elements {
  /** Stands for the escape character, which the parser would refuse. */
  static final char ESCAPE = '␛';

  private static final int MAX_CHARS = 8000;
  private static final int MAX_NAMES = 1000;
  private static final Pattern COLOUR = Pattern.compile("(?:␛|#x1B|&#27;)\\[[\\d;]*m");

  private final XMLStreamReader xml;
  private final BoundedText source;
  private final Set<String> names = new HashSet<>();
  private int depth;

  Elements(XMLStreamReader xml, BoundedText source) {
    this.xml = xml;
    this.source = source;
  }

  /** Moves to the next element anywhere in the one at this depth, or returns false at its end. */
  boolean nextIn(int outer) throws XMLStreamException {
    while (depth >= outer && xml.hasNext()) {
      if (step() == XMLStreamConstants.START_ELEMENT) {
        return true;
      }
    }
    return false;
  }

  /** The root's is 1. */
  int depth() {
    return depth;
  }

  String name() {
    return xml.getLocalName();
  }

  /** Returns "" for one that is missing. */
  String attribute(String name) {
    return shortened(requireNonNullElse(xml.getAttributeValue(null, name), ""));
  }

  /** Reads to the element's end, and returns its text. */
  String text() throws XMLStreamException {
    var text = new StringBuilder();
    for (int own = depth; depth >= own; ) {
      int event = step();
      boolean isText = event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA;
      if (isText && text.length() <= MAX_CHARS) {
        text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
      }
    }
    return shortened(text.toString());
  }

  private int step() throws XMLStreamException {
    int event = xml.next();
    source.progress();
    if (event == XMLStreamConstants.START_ELEMENT) {
      countNames();
    } else if (event == XMLStreamConstants.PROCESSING_INSTRUCTION) {
      count(xml.getPITarget());
    }
    depth +=
        event == XMLStreamConstants.START_ELEMENT
            ? 1
            : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
    return event;
  }

  private void countNames() throws XMLStreamException {
    count(xml.getPrefix() + ":" + xml.getLocalName());
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      count(xml.getAttributePrefix(i) + ":" + xml.getAttributeLocalName(i));
    }
    for (int i = 0; i < xml.getNamespaceCount(); i++) {
      count(xml.getNamespacePrefix(i) + "=" + xml.getNamespaceURI(i));
    }
  }

  /** The parser keeps every name that it has seen. */
  private void count(String name) throws XMLStreamException {
    names.add(name);
    if (names.size() > MAX_NAMES) {
      throw new XMLStreamException(
          new IOException("it has over " + MAX_NAMES + " kinds of tag and attribute"));
    }
  }

  /** Half a secret is not recognised, so a word that would be cut goes altogether. */
  private static String shortened(String text) {
    int end = Math.min(text.length(), MAX_CHARS);
    while (end > 0 && end < text.length() && !Character.isWhitespace(text.charAt(end))) {
      end--;
    }
    return COLOUR.matcher(text.substring(0, end)).replaceAll("").strip();
  }
}
