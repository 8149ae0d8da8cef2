/* Options give angles in degrees, and <math.h> takes radians. */
#pragma once

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)
