package dev.tufa.records;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;

/** The JSON in which nested records and scripted answers travel. */
public final class Mapping {
  public static final JsonMapper JSON =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .addModule(new SimpleModule().addSerializer(Record.class, new Components()))
          // An application's annotations are meant for its own JSON.
          .disable(MapperFeature.USE_ANNOTATIONS)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .build();

  private Mapping() {}

  /** Writes a record's components, and none of its other getters. */
  private static final class Components extends JsonSerializer<Record> {
    @Override
    public void serialize(Record value, JsonGenerator output, SerializerProvider writers)
        throws IOException {
      output.writeStartObject();
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        Method accessor = component.getAccessor();
        accessor.trySetAccessible();
        try {
          writers.defaultSerializeField(component.getName(), accessor.invoke(value), output);
        } catch (ReflectiveOperationException e) {
          throw JsonMappingException.from(output, "Cannot read " + component, e);
        }
      }
      output.writeEndObject();
    }
  }
}
