//! [`Files`]: the tables by their material, and what each has stored for a position.

use std::path::{Path, PathBuf};

use crate::position::position::Position;
use crate::syzygy::arrangement::{MOST_PIECES, View};
use crate::syzygy::error::{OpenError, ProbeError};
use crate::syzygy::layout::{Kind, Layout, Table};
use crate::syzygy::source::{Access, Fault, Reader, Resources, Source};
use crate::syzygy::value::Wdl;
use crate::types::{Color, Material};

pub(super) struct TableFile {
    /// For bytes that the caller gave, only a name.
    path: PathBuf,
    material: Material,
    kind: Kind,
    layout: Layout,
    source: Source,
}

impl TableFile {
    /// Checks the header. `None` if the path does not end in a table's name. Without `bytes`, the path is read.
    pub(super) fn open(path: PathBuf, bytes: Option<Access>) -> Option<Result<Self, OpenError>> {
        let kind = [Kind::Wdl, Kind::Dtz]
            .into_iter()
            .find(|kind| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(kind.extension())))?;
        let material = path
            .file_stem()?
            .to_str()?
            .parse()
            .ok()
            .filter(|name: &Material| (3..=MOST_PIECES).contains(&name.piece_count()))?;
        let layout = bytes
            .as_ref()
            .unwrap_or(&Access::Closed)
            .reader(&path)
            .and_then(|mut reader| Layout::read(&mut reader, material, kind));
        Some(match layout {
            Ok(layout) => {
                Ok(Self { path, material, kind, layout, source: bytes.map(Source::ready).unwrap_or_default() })
            }
            Err(Fault::NotATable) => Err(OpenError::NotATable { path }),
            Err(Fault::OtherMaterial) => Err(OpenError::OtherMaterial { path }),
            Err(Fault::Damaged) => Err(OpenError::Truncated { path }),
            Err(Fault::Io(error)) => Err(OpenError::Io { path, error }),
        })
    }

    pub(super) fn open_folder(folder: &Path) -> Result<Vec<Self>, OpenError> {
        let (unreadable, mut files) = (|error| OpenError::Io { path: folder.into(), error }, Vec::new());
        // A file is opened again when it is first probed, and the working directory may have changed by then.
        for entry in std::path::absolute(folder).and_then(|folder| folder.read_dir()).map_err(unreadable)? {
            files.extend(Self::open(entry.map_err(unreadable)?.path(), None).transpose()?);
        }
        if files.is_empty() { Err(OpenError::NoTables { path: folder.into() }) } else { Ok(files) }
    }

    #[inline]
    fn view<'a>(&self, position: &'a Position, material: Material) -> View<'a> {
        let white = if self.material == material { Color::White } else { Color::Black };
        View { position, white: if self.layout.is_symmetric { position.side_to_move() } else { white } }
    }

    #[cold]
    pub(super) fn error(&self, fault: Fault) -> ProbeError {
        match fault {
            Fault::Io(error) => ProbeError::Io { path: self.path.clone(), kind: error.kind() },
            _ => ProbeError::Damaged { path: self.path.clone() },
        }
    }
}

#[derive(Default)]
pub(super) struct Files {
    files: Vec<TableFile>,
    /// For each [`Kind`]: each file's material with either colours, sorted, and the file's index.
    indices: [Vec<(Material, usize)>; 2],
    pub(super) max_pieces: usize,
    pub(super) resources: Resources,
}

impl Files {
    /// Of two files for the same material, the first stays.
    pub(super) fn add(&mut self, file: TableFile) {
        let indices = &mut self.indices[file.kind as usize];
        for material in [file.material, file.material.color_flipped()] {
            if let Err(place) = indices.binary_search_by_key(&material, |entry| entry.0) {
                indices.insert(place, (material, self.files.len()));
            }
        }
        self.max_pieces = self.max_pieces.max(file.material.piece_count());
        self.files.push(file);
    }

    pub(super) const fn len(&self) -> usize {
        self.files.len()
    }

    #[inline]
    pub(super) fn find(&self, material: Material, kind: Kind) -> Result<&TableFile, ProbeError> {
        let indices = &self.indices[kind as usize];
        match indices.binary_search_by_key(&material, |entry| entry.0) {
            Ok(place) => Ok(&self.files[indices[place].1]),
            Err(_) => Err(ProbeError::MissingTable { file: format!("{}.{}", material.normalized(), kind.extension()) }),
        }
    }

    /// The stored result of a playable position.
    pub(super) fn wdl(&self, position: &Position) -> Result<Wdl, ProbeError> {
        if !position.occupied().without_first().has_several() {
            return Ok(Wdl::Draw);
        }
        Ok(self.look_up(position, Kind::Wdl, Table::wdl)?.unwrap_or(Wdl::Draw))
    }

    /// What is stored for the distance of a playable position with this result. `None` if only the other side to move is.
    pub(super) fn extra_plies(&self, position: &Position, wdl: Wdl) -> Result<Option<i32>, ProbeError> {
        self.look_up(position, Kind::Dtz, |table, reader, view| table.extra_plies(reader, view, wdl))
    }

    /// Whether the distance of a position that is won or lost may be one ply short.
    pub(super) fn rounds(&self, position: &Position, is_won: bool) -> Result<bool, ProbeError> {
        let material = position.material();
        self.find(material, Kind::Dtz).map(|file| file.layout.rounds(file.view(position, material), is_won))
    }

    #[inline]
    fn look_up<T>(
        &self,
        position: &Position,
        kind: Kind,
        read: impl FnOnce(&Table, &mut Reader<'_>, View<'_>) -> Result<T, Fault>,
    ) -> Result<Option<T>, ProbeError> {
        let material = position.material();
        let file @ TableFile { path, layout, source, .. } = self.find(material, kind)?;
        let view = file.view(position, material);
        let value = |table| read(table, &mut source.reader(path, layout.len, &self.resources)?, view);
        layout.table(view).map(value).transpose().map_err(|fault| file.error(fault))
    }
}
