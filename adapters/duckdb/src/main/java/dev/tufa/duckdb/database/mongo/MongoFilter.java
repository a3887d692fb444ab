package dev.tufa.duckdb.database.mongo;

import com.mongodb.client.model.Filters;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.Restriction;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonType;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.bson.types.Decimal128;
import org.bson.types.ObjectId;

/**
 * A demand as MongoDB's filter. MongoDB compares only values of one type, so a field of any other
 * type passes, and the engine decides.
 */
final class MongoFilter {
  private static final int DECIMAL_DIGITS = 34;

  private MongoFilter() {}

  static Bson of(Demand demand, List<String> fields) {
    List<Bson> alternatives = new ArrayList<>();
    for (List<Restriction> restrictions : demand.alternatives()) {
      List<Bson> tests =
          restrictions.stream()
              .flatMap(each -> test(fields.get(each.column()), each).stream())
              .toList();
      if (tests.isEmpty()) {
        return new BsonDocument();
      }
      alternatives.add(Filters.and(tests));
    }
    return alternatives.isEmpty() ? new BsonDocument() : Filters.or(alternatives);
  }

  /** MongoDB would take any other name for a path or an operator. */
  static boolean canBeNamed(String field) {
    return field.matches("[^.$]+");
  }

  private static Optional<Bson> test(String field, Restriction restriction) {
    List<Object> values = new ArrayList<>();
    Set<BsonType> others =
        EnumSet.complementOf(
            EnumSet.of(BsonType.END_OF_DOCUMENT, BsonType.NULL, BsonType.UNDEFINED));
    for (Object value : restriction.values()) {
      if (value instanceof String text) {
        values.addAll(ObjectId.isValid(text) ? List.of(text, new ObjectId(text)) : List.of(text));
        others.removeAll(List.of(BsonType.STRING, BsonType.OBJECT_ID));
      } else if (value instanceof BigDecimal number && number.precision() <= DECIMAL_DIGITS) {
        values.add(new Decimal128(number));
        others.removeAll(List.of(BsonType.INT32, BsonType.INT64, BsonType.DECIMAL128));
      } else if (value instanceof OffsetDateTime moment) {
        values.add(new BsonDateTime(moment.toInstant().toEpochMilli()));
        others.remove(BsonType.DATE_TIME);
      } else {
        return Optional.empty();
      }
    }
    if (field.equals("_id")) {
      // It cannot be one, and its index cannot look for one.
      others.remove(BsonType.ARRAY);
    }
    Bson test =
        switch (restriction.test()) {
          case IN -> Filters.in(field, values);
          case LESS -> Filters.lt(field, values.get(0));
          case AT_MOST -> Filters.lte(field, values.get(0));
          case MORE -> Filters.gt(field, values.get(0));
          case AT_LEAST -> Filters.gte(field, values.get(0));
        };
    List<Integer> codes =
        others.stream().map(type -> type == BsonType.MIN_KEY ? -1 : type.getValue()).toList();
    return Optional.of(Filters.or(test, new Document(field, new Document("$type", codes))))
        .filter(unused -> canBeNamed(field));
  }
}
