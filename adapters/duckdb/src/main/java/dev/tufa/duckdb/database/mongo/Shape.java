package dev.tufa.duckdb.database.mongo;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.core.Names;
import dev.tufa.duckdb.database.Kinds;
import dev.tufa.duckdb.database.TableName;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** What has been seen at one place in a collection's documents, and the type that holds it all. */
final class Shape {
  /** A document with more fields is a map, whose keys are data. */
  private static final int MOST_FIELDS = 200;

  private static final int DEEPEST = 10;

  private final int depth;
  private final Map<String, Shape> fields = new LinkedHashMap<>();
  private Kinds scalars = new Kinds();
  private @Nullable Shape elements;
  private boolean documents;

  /** Whether only JSON holds it, so that nothing more need be learnt. */
  private boolean irregular;

  private @Nullable String typeName;

  Shape() {
    this(0);
  }

  private Shape(int depth) {
    this.depth = depth;
  }

  Shape copy() {
    var copy = new Shape(depth);
    fields.forEach((name, field) -> copy.fields.put(name, field.copy()));
    copy.scalars = scalars.copy();
    copy.elements = elements == null ? null : elements.copy();
    copy.documents = documents;
    copy.irregular = irregular;
    return copy;
  }

  List<String> fieldNames() {
    return List.copyOf(fields.keySet());
  }

  Shape field(String name) {
    return fields.getOrDefault(name, new Shape(depth + 1));
  }

  /** Returns whether a type may have changed. */
  @CanIgnoreReturnValue
  boolean addRow(BsonDocument document) {
    int before = fields.size();
    boolean changed = false;
    for (Map.Entry<String, BsonValue> field : document.entrySet()) {
      changed |=
          fields
              .computeIfAbsent(field.getKey(), unused -> new Shape(depth + 1))
              .add(field.getValue());
    }
    return changed || fields.size() > before;
  }

  private boolean add(BsonValue value) {
    if (irregular || Scalars.isNull(value)) {
      return false;
    }
    boolean changed;
    if (value.isDocument()) {
      changed = addRow(value.asDocument()) || !documents;
      documents = true;
    } else if (value.isArray()) {
      changed = elements == null;
      Shape each = elements == null ? new Shape(depth + 1) : elements;
      elements = each;
      for (BsonValue element : value.asArray()) {
        changed |= each.add(element);
      }
    } else {
      Object plain = Scalars.plain(value);
      changed = scalars.add(Kinds.Kind.of(plain), plain);
    }
    if (changed) {
      typeName = null;
      irregular =
          Stream.of(documents, elements != null, !scalars.isEmpty()).filter(seen -> seen).count()
                  > 1
              || (depth > DEEPEST && scalars.isEmpty())
              || fields.size() > MOST_FIELDS
              || !TableName.distinct(fieldNames()).equals(fieldNames());
    }
    return changed;
  }

  String typeName() {
    if (typeName == null) {
      if (irregular || (documents && fields.isEmpty())) {
        typeName = "JSON";
      } else if (documents) {
        typeName =
            fields.entrySet().stream()
                .map(field -> Names.quoted(field.getKey()) + " " + field.getValue().typeName())
                .collect(joining(", ", "STRUCT(", ")"));
      } else {
        typeName = elements == null ? scalars.typeName("VARCHAR") : elements.typeName() + "[]";
      }
    }
    return typeName;
  }

  /** A value of this shape, in the form in which a {@link ForeignTable} hands it over. */
  @Nullable Object handedOver(@Nullable BsonValue value) {
    if (value == null || Scalars.isNull(value)) {
      return null;
    }
    return irregular || scalars.isEmpty()
        ? Scalars.json(nested(value))
        : Kinds.handedOver(Scalars.plain(value), typeName());
  }

  /** With every field, and with texts for values, since JSON's numbers would be rounded. */
  private BsonValue nested(@Nullable BsonValue value) {
    if (value == null || Scalars.isNull(value)) {
      return BsonNull.VALUE;
    } else if (typeName().equals("JSON")) {
      return value;
    } else if (elements != null) {
      return new BsonArray(value.asArray().stream().map(elements::nested).toList());
    } else if (documents) {
      var whole = new BsonDocument();
      fields.forEach((name, field) -> whole.put(name, field.nested(value.asDocument().get(name))));
      return whole;
    }
    Object plain = Kinds.handedOver(Scalars.plain(value), typeName());
    return new BsonString(
        plain instanceof byte[] bytes
            ? HexFormat.of().withPrefix("\\x").formatHex(bytes)
            : plain.toString());
  }
}
