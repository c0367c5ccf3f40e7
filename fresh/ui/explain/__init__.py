"""Why a model gave its answer, as Check and Scale show it."""
