/** Where answers are kept, so that none is paid for twice. */
package dev.tufa.core.store;
