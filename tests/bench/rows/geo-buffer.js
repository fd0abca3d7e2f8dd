import { buffer } from 'raystroke/geo';
import { groundArea } from '../../support/globe.js';
import { roads } from '../../support/lines.js';

function roadRow(name, title, place) {
  const prepare = async () => {
    const { turfBuffer } = await import('../../peers/turf.js');
    const input = await roads(place);
    const options = { units: 'meters', steps: 8 };
    const totalArea = ({ features }) =>
      features.reduce((sum, feature) => sum + Math.abs(groundArea(feature)), 0);
    return {
      ours: () => buffer(input, 30, options),
      peers: { '@turf/buffer': () => turfBuffer(input, 30, options) },
      agree(ours, theirs) {
        const ratio = totalArea(ours) / totalArea(theirs);
        if (ours.features.length !== theirs.features.length || !(Math.abs(ratio - 1) < 0.002))
          throw new Error(`areas differ by a factor of ${ratio}`);
      },
      items: input.features.length,
      unit: 'features',
    };
  };
  return { name, title, target: 10, onlyInChromium: true, prepare };
}

export default [
  roadRow('roads', "Chicago's roads, GeoJSON in and out", 'chicago'),
  {
    ...roadRow('roads-san-francisco', "San Francisco's roads, GeoJSON in and out", 'sanfrancisco'),
    secondary: true,
  },
];
