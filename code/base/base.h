// All of base/. Code outside this folder includes this header, or one that includes it.
#pragma once

#include "base/bytes.h"
#include "base/diagnostics.h"
#include "base/geometry.h"
#include "base/hash.h"
#include "base/key_map.h"
#include "base/number.h"
#include "base/path.h"
#include "base/progress.h"
#include "base/settings.h"
#include "base/snapshot.h"
#include "base/unicode.h"
