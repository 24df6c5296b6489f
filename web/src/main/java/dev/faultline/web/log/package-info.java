/** Reads a stored log as a person sees it: in windows, with colours, steps, matches and news. */
package dev.faultline.web.log;
