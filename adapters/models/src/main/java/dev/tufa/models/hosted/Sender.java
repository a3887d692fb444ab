package dev.tufa.models.hosted;

import java.util.List;
import java.util.Map;

/** Gets the response to a request. */
interface Sender {
  Response post(String url, Map<String, List<String>> headers, String body)
      throws InterruptedException;
}
