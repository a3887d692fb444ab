package dev.tufa.models.hub;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The contents of a model's files, for a machine that must not download them. */
public record PackedFiles(List<byte[]> contents) implements Serializable {
  private record Unpacked(Path folder) implements ModelFiles {
    @Override
    public boolean has(HubModel model) {
      return true;
    }

    @Override
    public Path fetch(HubModel model, Progress progress, Cancellation cancellation) {
      return folder;
    }
  }

  public static PackedFiles read(HubModel model, Path folder) throws IOException {
    List<byte[]> contents = new ArrayList<>();
    for (HubModel.File file : model.files()) {
      contents.add(Files.readAllBytes(folder.resolve(file.name())));
    }
    return new PackedFiles(contents);
  }

  /** Writes and checks the files, somewhere under a folder. The result serves only this model. */
  public ModelFiles unpack(HubModel model, Path parent) throws IOException {
    Path folder = Files.createDirectories(parent.resolve(model.name()));
    for (int i = 0; i < contents.size(); i++) {
      HubModel.File file = model.files().get(i);
      Path path = Files.write(folder.resolve(file.name()), contents.get(i));
      if (!new CheckedFile(path, file).adopt(path)) {
        throw new IOException(file.name() + " is damaged");
      }
    }
    return new Unpacked(folder);
  }
}
