package dev.tufa.models.hub;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.disk.FullDisk;
import dev.tufa.core.meter.Progress;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.function.LongConsumer;

/**
 * Keeps models' files in the cache folder, and downloads those that are missing. A file gets its
 * name only once it is whole and has the right checksum; one put there by hand is checked too.
 */
public final class Hub implements ModelFiles {
  private static final String DEFAULT_ADDRESS = "https://huggingface.co";
  private static final long POLL_MILLIS = 100;

  private final Path cache;
  private final String address;

  private static final class NoRoom extends IOException {
    private static final long serialVersionUID = 1L;
  }

  public Hub(Path cache, Map<String, String> environment) {
    this.cache = cache.toAbsolutePath();
    String given = environment.getOrDefault("HF_ENDPOINT", "").strip();
    this.address = given.isEmpty() ? DEFAULT_ADDRESS : CharMatcher.is('/').trimTrailingFrom(given);
  }

  @Override
  public boolean has(HubModel model) {
    try {
      for (HubModel.File file : model.files()) {
        if (!new CheckedFile(folder(model).resolve(file.name()), file).isKnownGood()) {
          return false;
        }
      }
      return true;
    } catch (IOException unreadable) {
      return false;
    }
  }

  @Override
  public Path fetch(HubModel model, Progress progress, Cancellation cancellation) {
    Path folder = folder(model);
    try {
      for (HubModel.File file : model.files()) {
        var local = new CheckedFile(folder.resolve(file.name()), file);
        if (!local.isKnownGood()) {
          String task = "Downloading " + model.name() + " (" + file.name() + ")";
          LongConsumer report =
              done ->
                  progress.update(new Progress.Step(task, done, file.size(), Progress.Unit.BYTES));
          obtain(url(model, file), local, report, cancellation);
        }
      }
      return folder;
    } catch (IOException e) {
      cancellation.check();
      if (e instanceof NoRoom || FullDisk.caused(e)) {
        throw unkept(
            model,
            "Its disk has no room. Free some and try again, and the download resumes. Or choose another folder",
            e);
      }
      throw e instanceof FileSystemException
          ? unkept(model, "Choose a folder that you can write to", e)
          : failure(model, folder, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Cancellation.exception();
    }
  }

  private TufaException unkept(HubModel model, String advice, IOException cause) {
    return new TufaException(
        ErrorCode.MODEL_DOWNLOAD,
        "Cannot keep the model %s in %s. %s with the setting cache."
            .formatted(model.repository(), folder(model), advice),
        cause);
  }

  private Path folder(HubModel model) {
    return cache.resolve("models").resolve(model.name() + "-" + model.revision().substring(0, 8));
  }

  private static void obtain(
      String url, CheckedFile file, LongConsumer report, Cancellation cancellation)
      throws IOException, InterruptedException {
    Files.createDirectories(file.path().getParent());
    Path part = file.sibling(".part");
    try (var lock =
        FileChannel.open(
            file.sibling(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      while (!tryLock(lock)) {
        cancellation.check();
        // Someone else is downloading it, so their progress is ours.
        report.accept(part.toFile().length());
        Thread.sleep(POLL_MILLIS);
      }
      if (!file.isKnownGood() && !file.adopt(file.path())) {
        File folder = requireNonNull(file.path().getParent()).toFile();
        // Filling the disk first would also stop the store, which often shares it.
        if (folder.getTotalSpace() > 0
            && folder.getUsableSpace() < file.expected().size() - part.toFile().length()) {
          throw new NoRoom();
        }
        boolean resumed = Files.exists(part);
        var download = new Download(url, part, file.expected().size(), report, cancellation);
        download.complete();
        boolean good = file.adopt(part);
        if (!good && resumed) {
          // The damage may have been in what an earlier run left.
          Files.delete(part);
          download.complete();
          good = file.adopt(part);
        }
        if (!good) {
          Files.delete(part);
          throw new IOException(file.expected().name() + " arrived with the wrong checksum");
        }
      }
      // A file that was put there by hand may have had a download cut short before it.
      Files.deleteIfExists(part);
    }
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  private String url(HubModel model, HubModel.File file) {
    return address + "/" + model.repository() + "/resolve/" + model.revision() + "/" + file.path();
  }

  private TufaException failure(HubModel model, Path folder, IOException cause) {
    String urls = model.files().stream().map(file -> "\n  " + url(model, file)).collect(joining());
    String message =
        """
        Cannot download the model %s: %s. Try again, and the download resumes. Behind a proxy, \
        set Java's https.proxyHost and https.proxyPort; for a mirror, set HF_ENDPOINT. \
        Or put these files in %s by hand:%s"""
            .formatted(model.repository(), cause.getMessage(), folder, urls);
    // A mirror's address may hold a password.
    return new TufaException(ErrorCode.MODEL_DOWNLOAD, message.replaceAll("://[^/@\\s]*@", "://"));
  }
}
