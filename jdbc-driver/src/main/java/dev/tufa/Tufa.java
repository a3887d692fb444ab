package dev.tufa;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.Layers;
import dev.tufa.core.settings.Settings;
import dev.tufa.duckdb.ArrowAccess;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.jdbc.connection.Backend;
import dev.tufa.jdbc.connection.Failures;
import dev.tufa.jdbc.connection.Gateway;
import dev.tufa.models.embedding.SuppliedEmbedder;
import dev.tufa.models.embedding.WordEmbedder;
import dev.tufa.models.hosted.SuppliedLlm;
import dev.tufa.records.RecordTable;
import dev.tufa.wiring.Overlay;
import dev.tufa.wiring.Parts;
import dev.tufa.wiring.Supplied;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/**
 * Semantic SQL inside an application. One instance serves any number of threads.
 *
 * <pre>{@code
 * try (Tufa tufa = Tufa.builder().table("tickets", tickets).llm(chatModel).build()) {
 *   List<Ticket> refunds =
 *       tufa.query("SELECT * FROM tickets WHERE body MEANS ?", "asks for a refund")
 *           .list(Ticket.class)
 *           .rows();
 * }
 * }</pre>
 *
 * Failures are {@link SQLException}s, with the SQLStates of the JDBC driver.
 */
public final class Tufa implements AutoCloseable {
  private final Parts parts;
  private final Cancellation stopping = new Cancellation();
  private final Cancellation closing = new Cancellation();

  /** The open gateways, and this object until it is closed. The last to go closes the parts. */
  private int users = 1;

  private boolean closed;

  private Tufa(Parts parts) {
    this.parts = parts;
  }

  public static Builder builder() {
    return new Builder();
  }

  /**
   * An allocator for Arrow data that needs no JVM flag. Call this before any other use of Arrow.
   */
  public static BufferAllocator newAllocator() {
    ArrowAccess.ensure();
    return new RootAllocator();
  }

  /** A statement with a value for each {@code ?}. Nothing runs until its rows are asked for. */
  public Query query(String sql, @Nullable Object @Nullable ... parameters) {
    // Java passes a lone null as the array itself.
    return new Query(
        this,
        requireNonNull(sql),
        Arrays.asList(parameters == null ? new Object[1] : parameters.clone()));
  }

  /** Gives JDBC connections to the same tables and models. They are cheap, and need no pool. */
  public DataSource dataSource() {
    return new OwnDataSource(this);
  }

  synchronized Gateway openGateway(Runnable onClose) {
    if (closed) {
      throw new TufaException(ErrorCode.CANCELLED, "This Tufa is closed. Build another.");
    }
    users++;
    return new Backend(
        parts.newSession(),
        /* writable= */ true,
        () -> {
          onClose.run();
          leave();
        });
  }

  private synchronized void leave() {
    if (--users == 0) {
      parts.close();
    }
  }

  /** Every stop comes before any close, which may wait while other statements would spend. */
  Cancellation.Registration onClose(Runnable stop, Runnable close) {
    Cancellation.Registration first = stopping.onCancel(stop);
    Cancellation.Registration second = closing.onCancel(close);
    return () -> {
      first.close();
      second.close();
    };
  }

  /** Cancels the running statements, closes the connections, and frees the engine and models. */
  @Override
  public void close() {
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
    }
    stopping.cancel();
    closing.cancel();
    leave();
  }

  /** Gathers tables, models and settings. The environment's TUFA_ variables lie under these. */
  public static final class Builder {
    private final List<String> places = new ArrayList<>();
    private final List<Map.Entry<String, String>> settings = new ArrayList<>();
    private final List<Consumer<DuckDbEngine>> tables = new ArrayList<>();
    private final Set<String> tableNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private Optional<Llm> llm = Optional.empty();
    private Optional<EmbeddingModel> embedder = Optional.empty();
    private boolean scripted;

    private Builder() {}

    /** A file, which is a table named by its stem, or a folder of them. */
    @CanIgnoreReturnValue
    public Builder source(Path place) {
      places.add(place.toString());
      return this;
    }

    /** A file as a table of this name, or a folder as a schema of this name. */
    @CanIgnoreReturnValue
    public Builder source(String name, Path place) {
      return set("source." + name, place.toString());
    }

    /** A database, whose current schema gets this name. Its others are {@code name.schema}. */
    @CanIgnoreReturnValue
    public Builder source(String name, DataSource database) {
      requireNonNull(name);
      requireNonNull(database);
      tables.add(engine -> engine.add(name, database));
      return this;
    }

    /**
     * Records as a table, which each statement reads anew.
     *
     * @throws IllegalArgumentException if the list is empty, and so does not show their class
     */
    @CanIgnoreReturnValue
    public Builder table(String name, List<? extends Record> records) {
      checkArgument(
          !records.isEmpty(), "An empty list has no columns. Use table(name, type, records).");
      return records(name, records.get(0).getClass(), records);
    }

    /** Records of a given class as a table, which each statement reads anew. */
    @CanIgnoreReturnValue
    public <R extends Record> Builder table(String name, Class<R> type, Iterable<R> records) {
      return records(name, type, records);
    }

    /** Arrow data as a table. It is copied by {@link #build}, and may be closed after that. */
    @CanIgnoreReturnValue
    public Builder table(String name, VectorSchemaRoot rows) {
      claim(name);
      tables.add(engine -> engine.add(name, rows));
      return this;
    }

    /** The LLM. Its answers are stored under its provider and model name, or else its class. */
    @CanIgnoreReturnValue
    public Builder llm(ChatModel model) {
      return llm(SuppliedLlm.nameOf(model), model);
    }

    /** The LLM, whose answers are stored under this name. Another model needs another name. */
    @CanIgnoreReturnValue
    public Builder llm(String name, ChatModel model) {
      scripted = model instanceof ScriptedLlm;
      llm =
          Optional.of(
              new SuppliedLlm(name, model, scripted || model.provider() == ModelProvider.OLLAMA));
      return this;
    }

    /** The model that makes vectors, in place of the built-in one. Its cost is not metered. */
    @CanIgnoreReturnValue
    public Builder embeddingModel(EmbeddingModel model) {
      embedder = Optional.of(model);
      return this;
    }

    /** Any setting, such as {@code set("budget", "$2")}. */
    @CanIgnoreReturnValue
    public Builder set(String name, String value) {
      settings.add(Map.entry(name, value));
      return this;
    }

    /** Checks the sources and settings. It asks no model, and downloads nothing. */
    public Tufa build() throws SQLException {
      return build(Optional.empty());
    }

    Tufa build(Optional<Overlay> overlay) throws SQLException {
      Map<String, String> environment = scripted ? ScriptedLlm.ENVIRONMENT : System.getenv();
      try {
        Settings resolved = new Layers(environment).resolve(settings);
        Optional<Embedder> vectors =
            embedder
                .<Embedder>map(model -> new SuppliedEmbedder(model, resolved.get(Settings.CACHE)))
                .or(() -> scripted ? Optional.of(new WordEmbedder()) : Optional.empty());
        return new Tufa(
            new Parts(places, resolved, environment, new Supplied(llm, vectors, tables, overlay)));
      } catch (TufaException e) {
        throw Failures.toSql(e);
      }
    }

    private Builder records(
        String name, Class<? extends Record> type, Iterable<? extends Record> records) {
      claim(name);
      tables.add(
          engine ->
              engine.add(Suppliers.ofInstance(List.of(new RecordTable(name, type, records)))));
      return this;
    }

    private void claim(String name) {
      checkArgument(
          tableNames.add(name), "There is already a table %s. Choose another name.", name);
    }
  }
}
