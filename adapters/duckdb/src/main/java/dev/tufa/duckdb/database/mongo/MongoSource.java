package dev.tufa.duckdb.database.mongo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.database.Address;
import dev.tufa.duckdb.database.ForeignDatabase;
import dev.tufa.duckdb.database.TableName;
import dev.tufa.planner.engine.Shelf;
import dev.tufa.planner.engine.Table;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A MongoDB server. Each of its databases is a schema, and each collection a table. */
public final class MongoSource extends ForeignDatabase {
  private static final String SAMPLE_OPTION = "sample";
  private static final int USUAL_SAMPLE = 1_000;
  private static final int CONNECT_SECONDS = 10;

  private final Address address;
  private final UnaryOperator<String> censor;
  private final int sample;
  private final Map<String, Shape> learnt = new ConcurrentHashMap<>();
  private @Nullable MongoClient client;

  public MongoSource(String name, Address address, UnaryOperator<String> censor) {
    super(name);
    this.address = address;
    this.censor = censor;
    String given = address.options().getOrDefault(SAMPLE_OPTION, String.valueOf(USUAL_SAMPLE));
    Integer size = given.equals("all") ? Integer.valueOf(Integer.MAX_VALUE) : Ints.tryParse(given);
    if (size == null || size < 2) {
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "In the URL of the database '%s', sample must be all, or a number of documents above 1."
              .formatted(name));
    }
    this.sample = size;
  }

  int sample() {
    return sample;
  }

  /** The shapes of the documents seen so far, by collection. None is changed once it is here. */
  Map<String, Shape> learnt() {
    return learnt;
  }

  /** The driver's exception is left behind, as it may quote the URL. */
  @CanIgnoreReturnValue
  <T> T use(Function<MongoClient, T> work) {
    try {
      return work.apply(client());
    } catch (MongoException | IllegalArgumentException e) {
      String said = censor.apply(String.valueOf(e.getMessage()));
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "Cannot read the database '%s' (%s). Check its address, user and password, and that it is running."
              .formatted(
                  name(), said.replaceFirst("(?s)\\.? (Client view|The full response).*", "")));
    }
  }

  @Override
  protected Contents list() {
    return use(
        server -> {
          String usual = address.rest().replaceFirst("[^/]*/?", "");
          String hosts = "mongodb://" + address.rest().replaceFirst("/.*", "");
          List<Table> tables = new ArrayList<>();
          Set<String> databases = new TreeSet<>();
          server
              .listDatabases()
              .nameOnly(true)
              .authorizedDatabasesOnly(true)
              .forEach(database -> databases.add(database.getString("name")));
          databases.removeAll(List.of("admin", "config", "local"));
          for (String database : databases) {
            List<String> collections =
                server
                    .getDatabase(database)
                    .listCollectionNames()
                    .authorizedCollections(true)
                    .into(new ArrayList<>())
                    .stream()
                    .filter(collection -> !collection.startsWith("system."))
                    .sorted()
                    .toList();
            List<String> names = TableName.distinct(collections);
            for (int i = 0; i < names.size(); i++) {
              TableName name =
                  TableName.of(name(), hosts, database, database.equals(usual), names.get(i));
              tables.add(new MongoTable(this, name, database, collections.get(i)));
            }
          }
          return new Contents(tables, List.of());
        });
  }

  @Override
  protected Shelf shelf(String schema, boolean writable) {
    throw new TufaException(
        ErrorCode.UNSUPPORTED,
        "Tufa only reads MongoDB, which the database '%s' is. Save in a SQL database or a folder."
            .formatted(name()));
  }

  private synchronized MongoClient client() {
    if (client == null) {
      client =
          MongoClients.create(
              MongoClientSettings.builder()
                  .applicationName("Tufa")
                  .applyToClusterSettings(
                      cluster -> cluster.serverSelectionTimeout(CONNECT_SECONDS, TimeUnit.SECONDS))
                  .applyConnectionString(new ConnectionString(url()))
                  .build());
    }
    return client;
  }

  private String url() {
    Map<String, String> options = new LinkedHashMap<>(address.options());
    options.remove(SAMPLE_OPTION);
    String login =
        Stream.of("user", "password")
            .flatMap(key -> Stream.ofNullable(options.remove(key)))
            .map(text -> URLEncoder.encode(text, UTF_8))
            .collect(joining(":"));
    return "%s://%s%s%s?%s"
        .formatted(
            address.scheme(),
            login.isEmpty() ? "" : login + "@",
            address.rest(),
            address.rest().contains("/") ? "" : "/",
            options.entrySet().stream()
                .map(option -> option.getKey() + "=" + URLEncoder.encode(option.getValue(), UTF_8))
                .collect(joining("&")));
  }

  @Override
  public synchronized void close() {
    if (client != null) {
      client.close();
    }
  }
}
