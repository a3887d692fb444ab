package dev.tufa.duckdb.documents;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.image.Image;
import dev.tufa.duckdb.Found;
import dev.tufa.duckdb.Spot;
import dev.tufa.planner.engine.Table;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the tables of documents, pages and images in each source folder and each subfolder of one.
 */
public final class DocumentFolders {
  /** Every statement looks for tables, so it must not walk a huge tree that has no documents. */
  private static final int SEARCHED_ENTRIES = 2_000;

  /** What describes a folder of data does not make it one of documents. */
  private static final Pattern NOTE =
      Pattern.compile("(?i)(read_?me|licen[cs]e|notice|changelog)([._-].*)?");

  private static final ImmutableList<String> DATA_ENDINGS =
      ImmutableList.of(".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx", ".xlsm");

  private final List<Path> sources;
  private final Extractions extractions = new Extractions();
  private final Cache<List<Object>, Image> examined =
      Caffeine.newBuilder().maximumSize(100_000).build();

  /** The sources that are folders. Nothing outside them is read. */
  public DocumentFolders(List<Path> sources) {
    this.sources = List.copyOf(sources);
  }

  public Stream<Found> find(Spot spot) {
    Path path = spot.path();
    boolean isSubfolder =
        path.getParent() != null
            && sources.contains(path.getParent())
            && Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
    if (path.getFileName() == null || !(isSubfolder || sources.contains(path))) {
      return Stream.empty();
    }
    var folder = new Folder(path, sources);
    boolean documents = false;
    boolean images = false;
    List<String> states = new ArrayList<>();
    int entries = 0;
    for (Path entry : Iterables.limit(folder.nearestFirst(), SEARCHED_ENTRIES)) {
      entries++;
      String type = Folder.typeOf(entry);
      if (Extractions.READABLE.contains(type) || ImageTable.TYPES.contains(type)) {
        states.add(entry + " " + Found.stateOf(entry));
      }
      documents |=
          Extractions.READABLE.contains(type)
              && !NOTE.matcher(entry.getFileName().toString()).matches()
              && Files.isRegularFile(entry);
      images |= ImageTable.TYPES.contains(type) && Files.isRegularFile(entry);
    }
    if (!documents && !images) {
      return Stream.empty();
    }
    String schema = spot.schema();
    String name = spot.name().orElse(path.getFileName().toString());
    boolean taken = isNameOfDataFile(path, name);
    List<Table> tables = new ArrayList<>();
    if (documents) {
      tables.add(
          new DocumentTable(schema, taken ? name + "_documents" : name, folder, extractions));
      tables.add(new PageTable(schema, name + "_pages", folder, extractions));
    }
    if (images) {
      tables.add(
          new ImageTable(
              schema,
              taken || documents ? name + "_images" : name,
              folder,
              examined,
              Optional.empty()));
    }
    // The state only dates the catalog's profile: each statement lists the files anew.
    Object state = entries < SEARCHED_ENTRIES ? Fingerprint.of(states) : Found.UNKNOWN_STATE;
    return tables.stream().map(table -> new Found(schema, table.name(), path, state, () -> table));
  }

  /** A stray document must not take its name from sales/sales.csv. */
  private boolean isNameOfDataFile(Path folder, String name) {
    Path beside = sources.contains(folder) ? folder : requireNonNull(folder.getParent());
    return DATA_ENDINGS.stream()
        .flatMap(ending -> Stream.of(ending, ending + ".gz"))
        .anyMatch(ending -> beside.resolve(name + ending).toFile().isFile());
  }
}
