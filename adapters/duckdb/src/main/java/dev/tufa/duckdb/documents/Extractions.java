package dev.tufa.duckdb.documents;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.io.CharStreams;
import dev.tufa.core.Cancellation;
import dev.tufa.duckdb.Found;
import dev.tufa.duckdb.files.TextFile;
import dev.tufa.planner.engine.Demand;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;

/** Reads documents, and keeps their texts in memory for as long as the files do not change. */
final class Extractions {
  static final ImmutableSet<String> READABLE =
      ImmutableSet.of("pdf", "docx", "html", "htm", "md", "markdown", "txt");

  /** Some are listed only to say that they were not read. */
  private static final ImmutableSet<String> LISTED =
      ImmutableSet.<String>builder().addAll(READABLE).add("doc", "odt", "rtf").build();

  /** Most of a large PDF or Word file is pictures, which are not read. */
  private static final int PACKED_MEGABYTES = 200;

  private static final int PLAIN_MEGABYTES = 20;
  private static final int ENTRY_CHARACTERS = 500;

  private final Cache<List<Object>, Content> known =
      Caffeine.newBuilder()
          .maximumWeight(Runtime.getRuntime().maxMemory() / 16)
          .<List<Object>, Content>weigher((file, content) -> ENTRY_CHARACTERS + content.length())
          .build();

  /** Hands over the needed files in order. They are opened only if asked for, one on each core. */
  void read(
      Folder folder,
      Demand demand,
      boolean opens,
      Cancellation cancellation,
      BiConsumer<Entry, Content> documents) {
    int cores = Runtime.getRuntime().availableProcessors();
    for (List<Entry> files :
        Lists.partition(folder.files(LISTED, demand, cancellation), 2 * cores)) {
      cancellation.check();
      List<Content> contents =
          files.parallelStream()
              .map(file -> opens ? of(file, cancellation) : Content.UNREAD)
              .toList();
      for (int i = 0; i < files.size(); i++) {
        documents.accept(files.get(i), contents.get(i));
      }
    }
  }

  private Content of(Entry file, Cancellation cancellation) {
    try {
      file.checkReadable(
          file.type().matches("pdf|docx?|odt|rtf") ? PACKED_MEGABYTES : PLAIN_MEGABYTES);
    } catch (IOException e) {
      return new Content(List.of(), Unreadable.describe(e));
    }
    List<Object> state = List.of(file.path(), Found.stateOf(file.path()));
    Content content = known.getIfPresent(state);
    if (content == null) {
      content = extract(file, cancellation);
      known.put(state, content);
    }
    return content;
  }

  private static Content extract(Entry file, Cancellation cancellation) {
    try {
      Path path = file.path();
      return Content.of(
          switch (file.type()) {
            case "pdf" -> PdfText.pages(path, cancellation);
            case "docx" -> onePage(WordText.of(path));
            case "html", "htm" -> onePage(HtmlText.of(path));
            case "md", "markdown", "txt" -> onePage(plain(path));
            default -> throw new Unreadable("Tufa cannot read this type. Save it as .docx or PDF.");
          });
    } catch (IOException | RuntimeException | StackOverflowError e) {
      // A parser may fail in any way on a damaged file, which must not hide the others.
      cancellation.check();
      return new Content(List.of(), Unreadable.describe(e));
    }
  }

  private static String plain(Path file) throws IOException {
    try (Reader reader = TextFile.decode(file)) {
      return CharStreams.toString(reader);
    }
  }

  private static List<Content.Page> onePage(String text) throws Unreadable {
    Content.checkLength(text.length());
    return List.of(Content.Page.of(text, false));
  }
}
