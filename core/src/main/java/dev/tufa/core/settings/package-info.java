/** The one list of settings, and how their values are read. */
package dev.tufa.core.settings;
