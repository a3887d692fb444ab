package dev.tufa.agent.tool;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tufa.core.meter.Figures;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** SQL values as JSON of bounded size. */
final class Json {
  /** JavaScript, and so the page and many clients, would round a number with more. */
  private static final int EXACT_DIGITS = 15;

  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final ObjectMapper MAPPER =
      new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

  private Json() {}

  static ObjectNode object() {
    return NODES.objectNode();
  }

  static ArrayNode array() {
    return NODES.arrayNode();
  }

  static JsonNode parse(String text) throws JsonProcessingException {
    return MAPPER.readTree(text);
  }

  /** Writes 12345678.9 as that, since a model may misread 1.23456789E7. */
  static String text(JsonNode node) {
    var text = new StringWriter();
    try (JsonGenerator plain =
        new JsonGeneratorDelegate(MAPPER.createGenerator(text)) {
          @Override
          public void writeNumber(double number) throws IOException {
            BigDecimal decimal = BigDecimal.valueOf(number);
            super.writeNumber(
                Math.abs(decimal.scale()) < 20 ? decimal.toPlainString() : decimal.toString());
          }
        }) {
      MAPPER.writeTree(plain, node);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** A value of {@link Rows}. One that takes more than so many characters becomes a cut text. */
  static JsonNode cell(@Nullable Object value, int longest) {
    JsonNode whole = value(value);
    if (whole.isTextual()) {
      return NODES.textNode(cut(whole.textValue(), longest));
    }
    String text = whole.isContainerNode() ? text(whole) : "";
    return text.length() > longest ? NODES.textNode(cut(text, longest)) : whole;
  }

  static String cut(String text, int longest) {
    if (text.length() <= longest) {
      return text;
    }
    int end = Character.isLowSurrogate(text.charAt(longest)) ? longest - 1 : longest;
    return text.substring(0, end)
        + "…[cut: "
        + Figures.count(text.codePointCount(end, text.length()), "more character")
        + "]";
  }

  private static JsonNode value(@Nullable Object value) {
    if (value == null) {
      return NODES.nullNode();
    } else if (value instanceof Boolean truth) {
      return NODES.booleanNode(truth);
    } else if (value instanceof Number number) {
      return number(number);
    } else if (value instanceof List<?> list) {
      ArrayNode array = array();
      list.forEach(element -> array.add(value(element)));
      return array;
    } else if (value instanceof Map<?, ?> map) {
      ObjectNode object = object();
      map.forEach((key, element) -> object.set(String.valueOf(key), value(element)));
      return object;
    } else if (value instanceof byte[] bytes) {
      return NODES.textNode("[" + Figures.count(bytes.length, "byte") + "]");
    }
    return NODES.textNode(value.toString());
  }

  /** Each is of the class that reading its JSON gives, so an outcome equals its copy in the log. */
  private static JsonNode number(Number number) {
    if (number instanceof Double || number instanceof Float) {
      double real = Double.parseDouble(number.toString());
      return Double.isFinite(real) ? NODES.numberNode(real) : NODES.textNode(number.toString());
    }
    var exact = new BigDecimal(number.toString());
    BigDecimal shortest = exact.stripTrailingZeros();
    if (shortest.precision() - Math.min(0, shortest.scale()) > EXACT_DIGITS) {
      return NODES.textNode(exact.toPlainString());
    } else if (shortest.scale() > 0) {
      return NODES.numberNode(exact.doubleValue());
    }
    long whole = exact.longValueExact();
    return whole == (int) whole ? NODES.numberNode((int) whole) : NODES.numberNode(whole);
  }
}
