package dev.tufa.cli.rows;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints a JSON array with one object on each line. */
final class JsonPrinter {
  private final List<String> keys;
  private final Writer output;

  JsonPrinter(List<Heading> headings, Printing printing) {
    this.keys = distinctKeys(headings.stream().map(Heading::name).toList());
    this.output = printing.output();
  }

  /** Readers keep only one value for a repeated key, so a second {@code id} is {@code id_2}. */
  static List<String> distinctKeys(List<String> names) {
    List<String> keys = new ArrayList<>();
    for (String name : names) {
      String key = name;
      for (int n = 2; keys.contains(key) || (!key.equals(name) && names.contains(key)); n++) {
        key = name + "_" + n;
      }
      keys.add(key);
    }
    return keys;
  }

  void print(ResultSet rows) throws SQLException, IOException {
    JsonFactory factory =
        new JsonFactoryBuilder()
            .rootValueSeparator(",\n")
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();
    // A result that fails midway is left unclosed, so that no reader takes it for the whole.
    try (JsonGenerator json = factory.createGenerator(output)) {
      json.writeRaw('[');
      while (rows.next()) {
        json.writeStartObject();
        for (int i = 0; i < keys.size(); i++) {
          json.writeFieldName(keys.get(i));
          write(json, rows.getObject(i + 1, Object.class));
        }
        json.writeEndObject();
      }
      json.writeRaw("]\n");
    }
  }

  private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value instanceof List<?> list) {
      json.writeStartArray();
      for (Object element : list) {
        write(json, element);
      }
      json.writeEndArray();
    } else if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(String.valueOf(entry.getKey()));
        write(json, entry.getValue());
      }
      json.writeEndObject();
    } else if (value instanceof Temporal time) {
      json.writeString(iso(time));
    } else {
      json.writeObject(value);
    }
  }

  /** With its seconds, which {@code toString} leaves out when they are zero. */
  private static String iso(Temporal time) {
    if (time instanceof LocalDate) {
      return time.toString();
    }
    return (time instanceof LocalTime
            ? DateTimeFormatter.ISO_TIME
            : DateTimeFormatter.ISO_DATE_TIME)
        .format(time);
  }
}
