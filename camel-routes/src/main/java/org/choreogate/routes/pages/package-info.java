/** The web pages. They are drawn on the server, and load no script and nothing from outside. */
@NullMarked
package org.choreogate.routes.pages;

import org.jspecify.annotations.NullMarked;
