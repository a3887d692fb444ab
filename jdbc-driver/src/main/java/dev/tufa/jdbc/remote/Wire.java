package dev.tufa.jdbc.remote;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;

/** Where and how the driver's messages travel. */
public final class Wire {
  /** Ends in the protocol's version. Fields may be added within one. */
  public static final String PATH = "/driver/1";

  public static final int MOST_REQUEST_BYTES = 16 << 20;
  public static final String TOO_LARGE =
      "A request may have at most 16 MB. Give the server large data as a source.";

  public static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
          .build();

  private Wire() {}
}
