/**
 * Reads a manifest, which lists past runs with their logs, as people's tools save it. Start at
 * {@code Manifest}.
 */
package dev.faultline.collector.imports.manifest;
