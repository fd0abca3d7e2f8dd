// Runs at build time: lays three months' sample of flights over a single day.

import Papa from 'papaparse';
import type { Samples } from './catalog.js';

interface Flight {
  /** The local time of departure, as 2001/01/01 06:55. */
  date: string;
  delay: number;
  /** Statute miles. */
  distance: number;
  origin: string;
  destination: string;
}

/** The data has no arrivals, so every flight cruises at 800 km/h. */
const milesPerHour = 800 / 1.609344;

export function flightsOfOneDay(flights: Flight[], airportsCsv: string): Samples['flights']['features'] {
  const airports = Papa.parse<Record<string, string>>(airportsCsv, { header: true }).data;
  const places = new Map(airports.map(({ iata, longitude, latitude }) => [iata, [+longitude, +latitude]]));
  return flights.flatMap(({ date, delay, distance, origin, destination }) => {
    const [from, to] = [places.get(origin), places.get(destination)];
    if (!from || !to) return [];
    const [hours, minutes] = date.slice(-5).split(':').map(Number);
    const departure = hours + minutes / 60;
    return {
      type: 'Feature',
      properties: {
        name: `${origin} to ${destination}`,
        delay,
        times: [departure, departure + distance / milesPerHour],
      },
      geometry: { type: 'LineString', coordinates: [from, to] },
    };
  });
}
