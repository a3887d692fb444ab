package dev.tufa.agent.web.http;

/** A part of the page that has routes of its own. It is closed with the server. */
public interface Feature extends AutoCloseable {
  void addTo(Api api);

  @Override
  void close();
}
