/* gaskit: a gameplay ability system for any engine. This includes the whole runtime. */
#ifndef GASKIT_H
#define GASKIT_H

#include "base.h"
#include "notices.h"
#include "query.h"
#include "rollback.h"
#include "tags.h"

#endif
