package dev.tufa.duckdb.saving;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.files.ParquetFolder;
import dev.tufa.planner.engine.Export;
import dev.tufa.planner.engine.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A file inside a source folder, in the format that its name says. */
public final class FileExport implements Export {
  private static final ImmutableList<String> FORMATS =
      ImmutableList.of("csv", "tsv", "json", "jsonl", "parquet");

  private final Path file;
  private final String format;
  private final boolean overwrite;
  private final boolean raw;

  /** Refuses what could not be written, before anything is paid for. */
  public FileExport(
      String given,
      List<Path> folders,
      Function<Path, Optional<Path>> namesakes,
      boolean overwrite,
      boolean raw) {
    this.format = given.substring(given.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    if (!FORMATS.contains(format)) {
      throw refusal("The file's name must end in ." + String.join(", .", FORMATS) + ".");
    }
    this.file = locate(given, folders);
    this.overwrite = overwrite;
    this.raw = raw;
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      namesakes
          .apply(file)
          .ifPresent(
              other -> {
                throw refusal(
                    "%s would be a table with the same name as %s, and queries could read neither. Choose another name, or a subfolder."
                        .formatted(file, other));
              });
      if (!ParquetFolder.isNamedAsPart(file)) {
        ParquetFolder.refuseAdding(requireNonNull(file.getParent()));
      }
    } else if (!overwrite) {
      throw refusal(
          "%s exists already. Choose another name, or add (OVERWRITE) to replace it."
              .formatted(file));
    }
  }

  @Override
  public String path() {
    return file.toString();
  }

  @Override
  public long write(Output rows, Consumer<String> warnings) {
    var writer = new RowWriter(rows);
    return switch (format) {
      case "parquet" -> writer.parquet(file, () -> overwrite, List.of());
      case "json", "jsonl" -> writer.json(file, () -> overwrite, format.equals("json"));
      default ->
          writer.delimited(file, () -> overwrite, format.equals("csv") ? "," : "\t", raw, warnings);
    };
  }

  /**
   * A relative path starts at the working folder if that leads into a source, and else at the first
   * source.
   */
  private static Path locate(String given, List<Path> folders) {
    try {
      Path path = Path.of(given);
      return Stream.concat(
              Stream.of(path.toAbsolutePath()),
              folders.stream().limit(1).map(first -> first.resolve(path)))
          .map(Path::normalize)
          .filter(file -> folders.stream().anyMatch(folder -> isInside(file, folder)))
          .findFirst()
          .orElseThrow(() -> outside(given, folders));
    } catch (InvalidPathException e) {
      throw outside(given, folders);
    }
  }

  /**
   * Links are followed, so that none leads out; hidden places are Tufa's and other programs' own.
   */
  private static boolean isInside(Path file, Path folder) {
    try {
      return file.startsWith(folder)
          && Streams.stream(folder.relativize(file))
              .noneMatch(part -> part.toString().startsWith("."))
          && requireNonNull(file.getParent()).toRealPath().startsWith(folder.toRealPath());
    } catch (IOException noSuchFolder) {
      return false;
    }
  }

  private static TufaException outside(String given, List<Path> folders) {
    return refusal(
        "Cannot write '%s': SQL writes only in the source folders and their existing subfolders, and nothing hidden. %s"
            .formatted(
                given,
                folders.isEmpty()
                    ? "Add a folder as a source."
                    : "Choose a place in "
                        + Names.list(Lists.transform(folders, Path::toString))
                        + ", or add its folder as a source."));
  }

  private static TufaException refusal(String message) {
    return new TufaException(ErrorCode.BAD_SOURCE, message);
  }
}
