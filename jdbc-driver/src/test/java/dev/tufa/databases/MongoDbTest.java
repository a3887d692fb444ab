package dev.tufa.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import dev.tufa.Tufa;
import java.net.URI;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class MongoDbTest {
  private static MongoClient client;
  private static MongoDatabase database;
  private static URI url;
  private static Tufa tufa;

  @BeforeAll
  static void open() throws SQLException {
    url = Servers.newDatabase("mongodb");
    client = MongoClients.create(url.toString());
    database = client.getDatabase(Servers.name(url));
    tufa = Servers.tufa().set("source.db", url.toString()).set("writable", "db").build();
  }

  @AfterAll
  static void close() {
    if (tufa != null) {
      tufa.close();
      database.drop();
      client.close();
    }
  }

  private static void insert(String collection, Stream<String> documents) {
    database.getCollection(collection).insertMany(documents.map(Document::parse).toList());
  }

  /** The odd document is the 1,001st of 2,000, where the sample does not look. */
  private static void insertAmongPlain(String collection, String odd) {
    insert(
        collection,
        IntStream.range(0, 2_000)
            .mapToObj(i -> "{_id: %s, %s}".formatted(i, i == 1_000 ? odd : "n: 1, t: 'a'")));
  }

  private static List<String> rows(String sql) throws SQLException {
    return Servers.rows(tufa, sql);
  }

  @Test
  void readsNestedDocuments() throws SQLException {
    insert(
        "people",
        Stream.of(
            """
            {_id: ObjectId('65a000000000000000000001'), home: {city: 'Oslo', owed: NumberDecimal('0.12345678901234567891')},
             tags: ['a', null], born: ISODate('2024-06-01T21:30:00Z'), either: 'x', 'a.b': true, big: NumberLong('9007199254740993')}""",
            "{home: {zip: 7}, either: {k: [1]}, big: 0.5}"));
    assertThat(
            rows(
                """
                SELECT home.city, home.owed, home.zip, tags, epoch(born), either, "a.b", big FROM db.people
                WHERE _id = '65a000000000000000000001' AND born > '2024-06-01 00:00:00+00'"""))
        .containsExactly(
            "Oslo|0.12345678901234567891|null|['a', NULL]|1717277400.0|\"x\"|true|9007199254740993");
  }

  @Test
  void aFilterLosesNoValueOfAnotherType() throws SQLException {
    insertAmongPlain("mixed", "n: '5', t: 5");
    assertThat(rows("SELECT _id FROM db.mixed WHERE n = 5")).containsExactly("1000");
    assertThat(rows("SELECT _id FROM db.mixed WHERE t = '5'")).containsExactly("1000");
  }

  @Test
  void findsFieldsThatTheSampleMissed() throws SQLException {
    insertAmongPlain("rare", "n: [1], extra: 'here'");
    assertThat(rows("SELECT * FROM db.rare WHERE _id = 1000"))
        .containsExactly("1000|[1]|null|here");
    try (Tufa thorough = Servers.tufa().set("source.db", url + "?sample=all").build()) {
      assertThat(Servers.rows(thorough, "SELECT MAX(extra) FROM db.rare")).containsExactly("here");
    }
  }

  @Test
  void pushesFiltersAndColumnsDown() throws SQLException {
    insertAmongPlain("watched", "n: 2, t: 'b'");
    database.runCommand(new Document("profile", 2));
    assertThat(rows("SELECT n FROM db.watched WHERE n > 1")).containsExactly("2");
    database.runCommand(new Document("profile", 0));
    Document find =
        database
            .getCollection("system.profile")
            .find(Document.parse("{'command.projection.n': 1}"))
            .first();
    assertThat(find.getInteger("nreturned")).isEqualTo(1);
  }

  @Test
  @Timeout(60)
  void cancelStopsAFetch() throws SQLException {
    insertAmongPlain("many", "n: 2");
    String times = "{$lookup: {from: 'many', pipeline: [], as: 'each'}}, {$unwind: '$each'}, ";
    // Only the odd document takes long.
    String endless =
        "{$lookup: {from: 'many', let: {n: '$n'}, as: 'n', pipeline: [{$match: {$expr: {$eq: ['$$n', 2]}}}, %s {$count: 'all'}]}}";
    database.createView(
        "slow", "many", List.of(Document.parse(endless.formatted(times.repeat(3)))));
    Document running =
        Document.parse("{currentOp: 1, 'command.projection.n': 1}")
            .append("ns", new Document("$regex", database.getName()));
    Cancelling.check(
        tufa,
        "SELECT n FROM db.slow",
        () ->
            !client
                .getDatabase("admin")
                .runCommand(running)
                .getList("inprog", Document.class)
                .isEmpty());
  }

  @Test
  void refusesWrites() {
    assertThatThrownBy(() -> rows("CREATE TABLE db.saved AS SELECT 1 AS n"))
        .hasMessageContaining("only reads MongoDB");
  }
}
