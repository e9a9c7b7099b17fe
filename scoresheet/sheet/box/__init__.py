"""Games that are played into boxes."""
