package dev.tufa.core.image;

import com.google.common.hash.HashCode;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The images that one statement may show to a model. Closing it voids their {@link Tickets}. */
public final class ImageLoan implements AutoCloseable {
  private final Map<HashCode, String> tickets = new ConcurrentHashMap<>();

  /** The image's ticket. Copies of one image share it, and so are asked about once. */
  public String lend(Image image) {
    return tickets.computeIfAbsent(image.content(), content -> Tickets.issue(image));
  }

  @Override
  public void close() {
    tickets.values().forEach(Tickets::cancel);
    tickets.clear();
  }
}
