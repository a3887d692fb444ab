package dev.tufa.duckdb.database.mongo;

import java.math.BigDecimal;
import java.time.Instant;
import org.bson.BsonBinarySubType;
import org.bson.BsonDocument;
import org.bson.BsonType;
import org.bson.BsonValue;

/** BSON's values as Java's. */
final class Scalars {
  private static final String WRAPPER = "{\"v\": ";

  private Scalars() {}

  static boolean isNull(BsonValue value) {
    return value.isNull() || value.getBsonType() == BsonType.UNDEFINED;
  }

  static Object plain(BsonValue value) {
    return switch (value.getBsonType()) {
      case STRING -> value.asString().getValue();
      case OBJECT_ID -> value.asObjectId().getValue().toHexString();
      case BOOLEAN -> value.asBoolean().getValue();
      case INT32, INT64 -> value.asNumber().longValue();
      case DOUBLE -> value.asDouble().getValue();
      case DECIMAL128 ->
          value.asDecimal128().getValue().isFinite()
              ? new BigDecimal(value.asDecimal128().getValue().toString())
              : value.asDecimal128().getValue().toString();
      case DATE_TIME -> Instant.ofEpochMilli(value.asDateTime().getValue());
      case BINARY ->
          value.asBinary().getType() == BsonBinarySubType.UUID_STANDARD.getValue()
              ? value.asBinary().asUuid().toString()
              : value.asBinary().getData();
      default -> json(value);
    };
  }

  /** MongoDB's relaxed JSON, which its driver writes only for whole documents. */
  static String json(BsonValue value) {
    String wrapped = new BsonDocument("v", value).toJson();
    return wrapped.substring(WRAPPER.length(), wrapped.length() - 1);
  }
}
