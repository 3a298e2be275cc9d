/** Writes BPEL deployments, with their WSDL and descriptor, from short terms. */
@NullMarked
package org.choreogate.integration.builder;

import org.jspecify.annotations.NullMarked;
