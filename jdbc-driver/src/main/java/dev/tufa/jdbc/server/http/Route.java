package dev.tufa.jdbc.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** Answers the POST requests to one path. */
public interface Route {
  /** Picks the format in which this request is answered. */
  Format format(byte[] request);

  /** A failure is answered in the route's protocol. */
  Response answer(byte[] request) throws IOException;

  /** An HTTP status and body. */
  @SuppressWarnings("ArrayRecordComponent") // Only ever written out.
  record Response(int status, byte[] body) {}

  /** A content type, and bytes that its readers skip at the start of a message. */
  enum Format {
    JSON("application/json", " "),
    /** The padding sets field 15, which Avatica's envelope does not have, to 0. */
    PROTOBUF("application/octet-stream", "x\0");

    private final String contentType;
    private final String padding;

    Format(String contentType, String padding) {
      this.contentType = contentType;
      this.padding = padding;
    }

    String contentType() {
      return contentType;
    }

    byte[] padding() {
      return padding.getBytes(UTF_8);
    }
  }
}
