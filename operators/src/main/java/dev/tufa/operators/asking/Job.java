package dev.tufa.operators.asking;

/**
 * The longer job that some subjects are one step of. The setting max_failures is a share of the
 * job, so that failures cannot pile up a few at a step.
 *
 * @param size its subjects at the least
 * @param tried those of its earlier steps
 * @param failed those of them that the model failed on
 */
public record Job(long size, long tried, long failed) {
  /** For subjects that are the whole job. */
  static final Job ALONE = new Job(0, 0, 0);
}
