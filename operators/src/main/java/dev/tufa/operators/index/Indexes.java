package dev.tufa.operators.index;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.StatementContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The indexes that one embedder has made. An operator finds one by the texts that it holds, so it
 * serves views, joins and subqueries as it does the table, and a stale one cannot give a wrong row.
 */
public final class Indexes {
  /** Changes with the fields, or with a Lucene that cannot read the files. */
  private static final String FOLDER = "indexes.v1";

  private final StatementContext context;

  public Indexes(StatementContext context) {
    this.context = context;
  }

  /** Whether there may be any, which is known without a store or a model. */
  public static boolean mayExist(Settings settings) {
    return Files.isDirectory(settings.get(Settings.CACHE).resolve(FOLDER));
  }

  /** The index of a column, whether or not it has been made. */
  public Index of(String table, String column) {
    return new Index(
        context,
        folder().resolve(Fingerprint.of(table, column.toLowerCase(Locale.ROOT)).toString()));
  }

  /** A search among these distinct texts, to be closed, if some index is mostly of them. */
  public Optional<Nearest> among(List<String> texts) {
    return find(texts).flatMap(index -> index.among(texts));
  }

  public Optional<Index> find(List<String> texts) {
    if (!mayExist(context.settings()) || context.settings().get(Settings.MODE) == Mode.EXACT) {
      return Optional.empty();
    }
    return Stream.ofNullable(folder().toFile().listFiles())
        .flatMap(Arrays::stream)
        .sorted()
        .map(place -> new Index(context, place.toPath()))
        .filter(index -> index.suits(texts))
        .findFirst();
  }

  private Path folder() {
    return context
        .settings()
        .get(Settings.CACHE)
        .resolve(FOLDER)
        .resolve(context.embedder().name());
  }
}
