/** The one class that must stand in the package of sqlline itself. */
package sqlline;
