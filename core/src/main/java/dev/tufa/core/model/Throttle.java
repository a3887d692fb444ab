package dev.tufa.core.model;

/**
 * How many requests at once a provider seems to bear. As in TCP, that falls by half at a refusal
 * and climbs back with the replies. Not safe for use by many threads.
 */
final class Throttle {
  /** Each refusal stops every request, so the width that met one is tried this much more slowly. */
  private static final int CAUTION = 16;

  private int width = Integer.MAX_VALUE;
  private int refusedAt;
  private long replies;
  private long cuts;

  int width() {
    return width;
  }

  /** The times that it has been halved. A request notes this when it is sent. */
  long cuts() {
    return cuts;
  }

  /** Hears that one of so many requests in flight was refused. */
  void refused(long cutsWhenSent, int inFlight) {
    // Requests that went out together are refused together, and that is one piece of news.
    boolean news = cutsWhenSent == cuts;
    if (news) {
      cuts++;
      refusedAt = inFlight;
    }
    width = Math.max(1, Math.min(width, news ? inFlight / 2 : inFlight - 1));
    replies = 0;
  }

  void replied() {
    if (width < Integer.MAX_VALUE && ++replies >= repliesToWiden()) {
      width++;
      replies = 0;
    }
  }

  /** Lifts the limit, unless it has been cut again since. */
  void forget(long cutsThen) {
    if (cuts == cutsThen) {
      width = Integer.MAX_VALUE;
    }
  }

  private long repliesToWiden() {
    if (width < refusedAt / 2) {
      return 1;
    }
    return width + 1 == refusedAt ? (long) CAUTION * width : width;
  }
}
