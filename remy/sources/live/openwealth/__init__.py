from remy.sources.live.openwealth.source import OpenWealth

__all__ = ["OpenWealth"]
