package dev.tufa.models.hub;

import java.util.List;

/** Some files of one revision of a model on the hub. */
public record HubModel(String repository, String revision, List<File> files) {
  /** A file's path in the repository, and what must be in it. */
  public record File(String path, long size, String sha256) {
    /** Its name in the model's folder, which is flat so that filling it by hand is easy. */
    public String name() {
      return path.substring(path.lastIndexOf('/') + 1);
    }
  }

  String name() {
    return repository.substring(repository.indexOf('/') + 1);
  }
}
