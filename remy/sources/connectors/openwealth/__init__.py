from remy.sources.connectors.openwealth.source import OpenWealth

__all__ = ["OpenWealth"]
