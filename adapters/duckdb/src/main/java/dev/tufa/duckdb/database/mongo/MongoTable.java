package dev.tufa.duckdb.database.mongo;

import com.google.common.base.Suppliers;
import com.mongodb.MongoException;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.ForeignRows;
import dev.tufa.duckdb.database.TableName;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.ForeignTable;
import dev.tufa.planner.engine.Reshaped;
import dev.tufa.planner.engine.TableIdentity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** A collection, with a column for each field that its documents have been seen to have. */
final class MongoTable implements ForeignTable {
  private static final int MOST_COLUMNS = 2_000;

  private final MongoSource source;
  private final TableName name;
  private final String database;
  private final String collection;
  private final Supplier<Layout> layout = Suppliers.memoize(this::describe);

  private record Layout(Shape shape, List<String> fields, List<Column> columns) {}

  MongoTable(MongoSource source, TableName name, String database, String collection) {
    this.source = source;
    this.name = name;
    this.database = database;
    this.collection = collection;
  }

  @Override
  public String schema() {
    return name.schema();
  }

  @Override
  public boolean liesIn(String schema) {
    return name.liesIn(schema);
  }

  @Override
  public String name() {
    return name.name();
  }

  @Override
  public Optional<TableIdentity> identity() {
    return Optional.of(TableIdentity.at(name.place()));
  }

  @Override
  public List<Column> columns() {
    return layout.get().columns();
  }

  @Override
  public String sql() {
    return ForeignRows.placeholder(this);
  }

  @Override
  public void read(
      Demand demand, Cancellation cancellation, Consumer<List<@Nullable Object>> rows) {
    Layout known = layout.get();
    Shape seen = known.shape().copy();
    boolean fitted;
    try {
      fitted = source.use(server -> stream(server, demand, cancellation, seen, rows));
    } finally {
      cancellation.check();
    }
    if (!fitted) {
      source.learnt().put(key(), seen);
      source.forget();
      throw new Reshaped(this);
    }
  }

  /** After a document that does not fit the columns, it reads on only to learn better ones. */
  @SuppressWarnings("try") // The registration only has to last as long as the query.
  private boolean stream(
      MongoClient server,
      Demand demand,
      Cancellation cancellation,
      Shape seen,
      Consumer<List<@Nullable Object>> rows) {
    Layout known = layout.get();
    List<String> wanted = demand.columns().asList().stream().map(known.fields()::get).toList();
    List<Shape> shapes = wanted.stream().map(known.shape()::field).toList();
    boolean fits = true;
    try (ClientSession session = server.startSession()) {
      BsonDocument id = session.getServerSession().getIdentifier();
      try (var unused = cancellation.onCancel(() -> kill(server, id));
          MongoCursor<BsonDocument> documents =
              documents(server)
                  .find(session, MongoFilter.of(demand, known.fields()))
                  .projection(projection(wanted, known.fields()))
                  .limit(demand.rows() < Integer.MAX_VALUE ? (int) demand.rows() : 0)
                  .cursor()) {
        while (documents.hasNext()) {
          cancellation.check();
          BsonDocument document = documents.next();
          if (seen.addRow(document) && fits) {
            fits = layoutOf(seen).columns().equals(known.columns());
          }
          if (fits) {
            List<@Nullable Object> row = new ArrayList<>(wanted.size());
            for (int i = 0; i < wanted.size(); i++) {
              BsonValue value = document.get(wanted.get(i));
              row.add(shapes.get(i).handedOver(value));
            }
            rows.accept(row);
          }
        }
      }
    }
    return fits;
  }

  /** Whoever wants every column gets whole documents, so that no field of them goes unseen. */
  private static Bson projection(List<String> wanted, List<String> all) {
    return wanted.size() == all.size() || !wanted.stream().allMatch(MongoFilter::canBeNamed)
        ? new BsonDocument()
        : Projections.include(wanted.isEmpty() ? List.of("_id") : wanted);
  }

  private static void kill(MongoClient server, BsonDocument session) {
    ForkJoinPool.commonPool()
        .execute(
            () -> {
              try {
                server
                    .getDatabase("admin")
                    .runCommand(new Document("killSessions", List.of(session)));
              } catch (MongoException | IllegalStateException cannotKill) {
                // Then the next document stops it.
              }
            });
  }

  /** A collection is sampled whole once; after that only its newest documents are looked at. */
  private Layout describe() {
    Shape before = source.learnt().get(key());
    Shape shape = before == null ? new Shape() : before.copy();
    int half = source.sample() / 2;
    source.use(
        server -> {
          if (before == null) {
            documents(server).find().limit(half).forEach(shape::addRow);
          }
          try {
            documents(server)
                .find()
                .sort(Sorts.descending("_id"))
                .limit(before == null && source.sample() < Integer.MAX_VALUE ? half : 100)
                .maxTime(2, TimeUnit.SECONDS)
                .forEach(shape::addRow);
          } catch (MongoException slowView) {
            // It has no index on _id, so its first documents must do.
          }
          return shape;
        });
    source.learnt().put(key(), shape);
    return layoutOf(shape);
  }

  private Layout layoutOf(Shape shape) {
    List<String> fields = shape.fieldNames().isEmpty() ? List.of("_id") : shape.fieldNames();
    if (fields.size() > MOST_COLUMNS) {
      throw new TufaException(
          ErrorCode.LIMIT_EXCEEDED,
          "The documents of %s have more than %s different fields. Query a MongoDB view that keeps those you need."
              .formatted(key(), MOST_COLUMNS));
    }
    List<String> names = TableName.distinct(fields);
    return new Layout(
        shape,
        fields,
        IntStream.range(0, fields.size())
            .mapToObj(i -> Column.of(names.get(i), shape.field(fields.get(i)).typeName()))
            .toList());
  }

  private MongoCollection<BsonDocument> documents(MongoClient server) {
    return server.getDatabase(database).getCollection(collection, BsonDocument.class);
  }

  private String key() {
    return database + "." + collection;
  }
}
