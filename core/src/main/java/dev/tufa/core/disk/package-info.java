/** Living on a disk that may fill up, among processes that may be killed. */
package dev.tufa.core.disk;
