package dev.tufa.duckdb.documents;

import com.github.benmanes.caffeine.cache.Cache;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.tufa.core.Cancellation;
import dev.tufa.core.image.Image;
import dev.tufa.core.image.ImageLoan;
import dev.tufa.duckdb.ForeignRows;
import dev.tufa.duckdb.Found;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.ForeignTable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A row for each image in a folder.
 *
 * @param known the images that have been examined, by the state of their files
 * @param loan that of the statement which reads it
 */
record ImageTable(
    @Override String schema,
    @Override String name,
    Folder folder,
    Cache<List<Object>, Image> known,
    Optional<ImageLoan> loan)
    implements FolderTable {
  /** Some are listed only to say that no model takes them. */
  static final ImmutableSet<String> TYPES =
      ImmutableSet.of("png", "jpg", "jpeg", "gif", "webp", "heic", "tif", "tiff", "bmp");

  private static final int MOST_MEGABYTES = 10;
  private static final int SIGNATURE_BYTES = 12;

  /** How each kind starts. Providers refuse an image that is declared as another kind. */
  private static final ImmutableMap<String, String> SIGNATURES =
      ImmutableMap.of(
          "image/png", "\\x89PNG.*",
          "image/jpeg", "\\xFF\\xD8\\xFF.*",
          "image/gif", "GIF8.*",
          "image/webp", "RIFF....WEBP");

  @Override
  public ForeignTable through(ImageLoan itsLoan) {
    return new ImageTable(schema, name, folder, known, Optional.of(itsLoan));
  }

  @Override
  public List<Column> columns() {
    return Entry.columnsAnd(Column.of("image", "VARCHAR"), Column.of("error", "VARCHAR"));
  }

  @Override
  public String sql() {
    return ForeignRows.placeholder(this);
  }

  @Override
  public void read(
      Demand demand, Cancellation cancellation, Consumer<List<@Nullable Object>> rows) {
    for (Entry file : folder.files(TYPES, demand, cancellation)) {
      String ticket = null;
      String error = null;
      try {
        if (Entry.needsContent(demand)) {
          ticket = loan.orElseThrow().lend(examine(file));
        }
      } catch (IOException e) {
        error = Unreadable.describe(e);
      }
      rows.accept(file.row(demand, ticket, error));
    }
  }

  private Image examine(Entry file) throws IOException {
    file.checkReadable(MOST_MEGABYTES);
    List<Object> state = List.of(file.path(), Found.stateOf(file.path()));
    Image image = known.getIfPresent(state);
    if (image == null) {
      byte[] bytes = Files.readAllBytes(file.path());
      image = Image.of(file.name(), file.path(), mediaType(bytes), bytes);
      known.put(state, image);
    }
    return image;
  }

  private static String mediaType(byte[] bytes) throws Unreadable {
    String start =
        new String(bytes, 0, Math.min(bytes.length, SIGNATURE_BYTES), StandardCharsets.ISO_8859_1);
    return SIGNATURES.entrySet().stream()
        .filter(kind -> start.matches("(?s)" + kind.getValue()))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElseThrow(
            () -> new Unreadable("It is not a PNG, JPEG, GIF or WebP image. Save it as one."));
  }
}
