/**
 * What Tufa asks of Spark, in the JDK's types alone. Spark and Tufa may then each have a class
 * loader and libraries of their own.
 */
package dev.tufa.spark.cluster;
