/**
 * @file strata.h
 * Includes every public header.
 *
 * @mainpage
 * Strata is a 3D engine in C. base.h states the rules that every call follows, and engine.h is where a program starts.
 * The list of files is the list of topics.
 */
#ifndef STRATA_STRATA_H
#define STRATA_STRATA_H

#include <strata/asset.h>
#include <strata/base.h>
#include <strata/capture.h>
#include <strata/debug.h>
#include <strata/director.h>
#include <strata/document.h>
#include <strata/engine.h>
#include <strata/environment.h>
#include <strata/event.h>
#include <strata/explain.h>
#include <strata/geometry.h>
#include <strata/graphics.h>
#include <strata/measure.h>
#include <strata/overlay.h>
#include <strata/picking.h>
#include <strata/shapes.h>
#include <strata/text.h>

#endif
